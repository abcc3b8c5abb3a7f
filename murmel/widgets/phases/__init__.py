"""The phases of many games on screen."""

"""Each lesson's facts and right answers, as its `PLAN`."""

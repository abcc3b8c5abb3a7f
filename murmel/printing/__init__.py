"""PDFs to print: the game to cut out and fold, and the worksheets."""

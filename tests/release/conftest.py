collect_ignore = ["lessons"]  # nbval would only repeat what test_release.py runs

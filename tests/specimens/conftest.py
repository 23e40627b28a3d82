collect_ignore_glob = ["*.ipynb"]  # learners' programs, which the notebook tests must not run

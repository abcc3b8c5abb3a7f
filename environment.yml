name: murmel
channels:
  - conda-forge
dependencies:
  - python>=3.11
  - babel>=2.16
  - ipywidgets>=8.1.5
  - jupyterlab>=4.4
  - matplotlib-base>=3.9.2
  - networkx>=3.4.2
  - numba>=0.61
  - pandas>=2.2.3
  - scipy>=1.14.1
  - pip
  - pip:
      # The kit itself, and the smaller libraries that pyproject.toml lists.
      - .[test]

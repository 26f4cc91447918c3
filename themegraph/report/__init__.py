"""Results as HTML, for the notebook, the command line and the workbench alike."""

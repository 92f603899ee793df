"""One pane for each question that can be asked of the moment under the cursor."""

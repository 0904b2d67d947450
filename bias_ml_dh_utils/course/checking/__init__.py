"""Judge an answer by its values. Nothing here knows a particular task."""

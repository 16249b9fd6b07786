"""A draw as it is drawn: a bracket cut into panels, or groups as grids. Every screen and sheet uses this one layout."""

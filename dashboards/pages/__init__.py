"""A folder for each page, with its state, dialogs and styles. None imports Panel, Bokeh or pandas."""

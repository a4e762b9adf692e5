"""The element tree, controls, dialogs and the browser's script. It knows no game and no Panel."""

"""plotly figures. Colours are CSS variables, which the browser fills in."""

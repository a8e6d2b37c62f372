"""How responses get out: headers, assets, and a bounded share for heavy work."""

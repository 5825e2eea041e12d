"""coXpress (Watson 2006): groups that are coexpressed in one condition and not in another."""

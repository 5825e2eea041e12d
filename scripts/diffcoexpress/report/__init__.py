"""The pages and exports that present results. They compute no statistics."""

"""`course audit`: one analysis of your own, or a class's projects."""

"""One web page of a whole project, from the parts that figures/report.py draws."""

"""The company's own affairs: its roster, treasury, hirelings and supplies."""

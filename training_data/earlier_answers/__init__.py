"""Which quotations of earlier issues help a later one."""

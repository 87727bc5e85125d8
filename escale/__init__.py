from escale.core import compat

compat.install()

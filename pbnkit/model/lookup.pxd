# Compiled as it stands, with no C types.

AT = -1

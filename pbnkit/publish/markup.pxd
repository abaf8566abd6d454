cpdef joined_markup(list pieces)

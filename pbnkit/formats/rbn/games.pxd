cdef dict _STAGES

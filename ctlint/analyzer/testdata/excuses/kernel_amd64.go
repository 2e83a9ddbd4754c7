package excuses

//ct:secret x
func accepted(x uint64)

func Open(x uint64)

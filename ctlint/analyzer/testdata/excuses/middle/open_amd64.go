package middle

import "example.com/t/excuses"

//ct:secret x
func open(x uint64) { excuses.Open(x) }

// Package vault has a marked secret that never leaves it.
package vault

//ct:secret
var key [16]byte

func Empty() bool { return key[0] == 0 }

package p

//ct:secret k
func lookup(t *[256]byte, k byte) byte {
	return t[k] // want `\[index\] a secret from parameter k`
}

//ct:secret k
func load(k uint64) // want `\[asm\] .* \(at p_amd64.s:3\)$`

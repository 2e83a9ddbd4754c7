//go:build (386 || amd64) && !purego

package ghash

// tableSSSE3 fills the table from h, an element of POLYVAL's field.
//
//go:noescape
func tableSSSE3(table *table, h *[blockSize]byte)

// These kernels hash whole blocks into y.

//go:noescape
func ghashSSSE3(table *table, y *[blockSize]byte, data []byte)

//go:noescape
func polyvalSSSE3(table *table, y *[blockSize]byte, data []byte)

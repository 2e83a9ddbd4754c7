//go:build 386 || arm

// Package vector has accesses by SSE2 and NEON, for the tracer to see.
package vector

// Each of these touches 16 bytes or fewer at table[x].

func Load(table *[512]byte, x uint32)
func Store(table *[512]byte, x uint32)
func LoadPart(table *[512]byte, x uint32)
func StorePart(table *[512]byte, x uint32)

// Shuffle picks from the table's first bytes by x, in registers.
func Shuffle(table *[512]byte, x uint32)

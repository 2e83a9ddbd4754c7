//go:build (386 || arm) && !purego

package ghash

// Powers is a hash key as the fused kernels of GCM and GCM-SIV read it. This build has none.
type Powers struct{}

func (k *Key) prepare(h *[blockSize]byte, blocks int) { k.prepareTable(h, blocks) }

func (k *Key) absorb(y *[blockSize]byte, data []byte) { k.absorbTable(y, data) }

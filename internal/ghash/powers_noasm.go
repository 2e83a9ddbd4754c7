//go:build !(386 || amd64 || arm || arm64) || purego

package ghash

// Powers is a hash key as the fused kernels of GCM and GCM-SIV read it. This build has none.
type Powers struct{}

func (k *Key) prepare(h *[blockSize]byte, blocks int) { k.prepareGo(h, blocks) }

func (k *Key) absorb(y *[blockSize]byte, data []byte) { k.absorbGo(y, data) }

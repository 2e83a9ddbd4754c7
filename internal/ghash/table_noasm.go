//go:build !(386 || amd64 || arm || arm64) || purego

package ghash

func (k *Key) prepareTable(h *[blockSize]byte, blocks int) { k.prepareGo(h, blocks) }

func (k *Key) absorbTable(y *[blockSize]byte, data []byte) { k.absorbGo(y, data) }

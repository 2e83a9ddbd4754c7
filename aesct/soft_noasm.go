//go:build !(386 || amd64 || arm || arm64) || purego

package aesct

// Without assembly the cipher runs in Go, and there is no key for vectors.

type vectorKey struct{}

func (*vectorKey) Wipe() {}

func (s *schedule) setKeySoft(key []byte)       { s.setKeyGo(key) }
func (s *schedule) encryptSoft(dst, src []byte) { s.encryptGo(dst, src) }
func (s *schedule) decryptSoft(dst, src []byte) { s.decryptGo(dst, src) }
func (s *cbcState) encryptSoft(dst, src []byte) { s.encryptReference(dst, src) }

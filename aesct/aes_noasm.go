//go:build !(386 || amd64 || arm || arm64) || purego

package aesct

// Without assembly the cipher runs in Go, and there is no key for vectors.

type vectorKey struct{}

func (*vectorKey) Wipe() {}

func (s *schedule) setKey(key []byte)                     { s.setKeyGo(key) }
func (s *schedule) encrypt(dst, src []byte)               { s.encryptGo(dst, src) }
func (s *schedule) decrypt(_ *roundKeys, dst, src []byte) { s.decryptGo(dst, src) }
func (s *cbcState) encrypt(dst, src []byte)               { s.encryptReference(dst, src) }

//go:build !purego

package aesct

// This port has no kernel for AES instructions.

func (s *schedule) setKey(key []byte)                     { s.setKeySoft(key) }
func (s *schedule) encrypt(dst, src []byte)               { s.encryptSoft(dst, src) }
func (s *schedule) decrypt(_ *roundKeys, dst, src []byte) { s.decryptSoft(dst, src) }
func (s *cbcState) encrypt(dst, src []byte)               { s.encryptSoft(dst, src) }

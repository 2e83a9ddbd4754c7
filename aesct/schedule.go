package aesct

import (
	"strconv"

	"github.com/ctcrypto/ctcrypto/aesct/internal/fixslice"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// roundKeys is an expanded key as FIPS 197 lays it out, for the kernels.
//
//ct:secret
type roundKeys [15][BlockSize]byte

// A schedule is an expanded key, for the AES instructions or for the portable
// code. The modes stand on it. It does not change once expanded.
type schedule struct {
	keys     roundKeys
	rounds   int           //ct:public
	portable *fixslice.Key // nil if a kernel is in use
}

// batchSize is the number of bytes that the portable code takes at once.
const batchSize = fixslice.Width * BlockSize

func (s *schedule) expand(key []byte) error {
	if n := len(key); n != 16 && n != 24 && n != 32 {
		return KeySizeError(n)
	}
	s.rounds = len(key)/4 + 6
	if backend.AES.Select() == backend.Reference {
		s.portable = new(fixslice.Key)
		ct.WithDIT(func() { s.portable.Expand(key) })
	} else {
		ct.WithDIT(func() { expandKernel(&s.keys, key) })
	}
	return nil
}

// invert prepares the keys that decrypt needs beside s.
func (s *schedule) invert(inverse *roundKeys) {
	if s.portable == nil {
		ct.WithDIT(func() { invertKernel(inverse, &s.keys, s.rounds) })
	}
}

// kernelOf returns the kernel of a mode to use with s. A kernel cannot read
// keys that were expanded for the portable code.
func (s *schedule) kernelOf(mode *backend.Primitive) backend.Kernel {
	if s.portable != nil {
		return backend.Reference
	}
	return mode.Select()
}

// encrypt encrypts each block of src into dst, which is as long. They hold
// whole blocks, and at most buffer.Chunk bytes.
func (s *schedule) encrypt(dst, src []byte) {
	if s.portable == nil {
		encryptKernel(&s.keys, s.rounds, dst, src)
		return
	}
	for ; len(src) >= batchSize; dst, src = dst[batchSize:], src[batchSize:] {
		s.portable.Encrypt((*[batchSize]byte)(dst), (*[batchSize]byte)(src))
	}
	if len(src) > 0 {
		// Spare lanes repeat src, since zeros would encrypt to GCM's hash key.
		var batch [batchSize]byte
		for i := 0; i < batchSize; i += len(src) {
			copy(batch[i:], src)
		}
		s.portable.Encrypt(&batch, &batch)
		copy(dst, batch[:])
	}
}

// deriveKey encrypts at most batchSize bytes in place, to be used as a key.
func (s *schedule) deriveKey(blocks []byte) {
	if s.encrypt(blocks, blocks); s.portable != nil {
		ct.ScrubLarge()
	}
}

// decrypt undoes encrypt.
func (s *schedule) decrypt(inverse *roundKeys, dst, src []byte) {
	if s.portable == nil {
		decryptKernel(inverse, s.rounds, dst, src)
		return
	}
	for len(src) > 0 {
		var batch [batchSize]byte
		n := copy(batch[:], src)
		s.portable.Decrypt(&batch, &batch)
		copy(dst, batch[:n])
		dst, src = dst[n:], src[n:]
	}
}

// name returns the name of the cipher, such as "AES-128".
func (s *schedule) name() string { return "AES-" + strconv.Itoa(32*(s.rounds-6)) }

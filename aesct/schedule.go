package aesct

import (
	"strconv"

	"github.com/ctcrypto/ctcrypto/aesct/internal/fixslice"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// roundKeys is an expanded key as FIPS 197 lays it out.
//
//ct:secret
type roundKeys [15][BlockSize]byte

// A schedule is a key expanded for one kernel of backend.AES. The modes stand on it.
// It does not change once expanded.
//
// Each build has the methods setKey, invert, encrypt and decrypt, which run the AES
// instructions or else the methods that end in Soft. encrypt and decrypt take whole
// blocks, and at most buffer.Chunk bytes.
type schedule struct {
	keys   roundKeys
	rounds int //ct:public
	kernel backend.Kernel
	sliced *fixslice.Key // in place of keys, for backend.Fixsliced
	vector *vectorKey    // beside keys, for backend.SSSE3 and backend.NEON
}

// batchSize is the number of bytes that the fixsliced kernel takes at once.
const batchSize = fixslice.Width * BlockSize

// roundsFor returns the number of rounds for a key of n bytes.
func roundsFor(n int) (int, error) {
	if n != 16 && n != 24 && n != 32 {
		return 0, KeySizeError(n)
	}
	return n/4 + 6, nil
}

func (s *schedule) expand(key []byte) (err error) {
	if s.rounds, err = roundsFor(len(key)); err != nil {
		return err
	}
	if s.kernel = backend.AES.Select(); s.kernel == backend.Fixsliced {
		s.sliced = new(fixslice.Key)
	} else if s.inVectors() {
		s.vector = new(vectorKey)
	}
	ct.WithDIT(func() { s.setKey(key) })
	return nil
}

// soft reports whether s runs without the AES instructions.
func (s *schedule) soft() bool { return s.kernel != backend.NI && s.kernel != backend.ARMCrypto }

// inVectors reports whether s runs on package vector.
func (s *schedule) inVectors() bool { return s.kernel == backend.SSSE3 || s.kernel == backend.NEON }

// overVectors reports whether a mode's kernel stands on package vector.
func overVectors(kernel backend.Kernel) bool {
	return kernel == backend.SSSE3 || kernel == backend.NEON || kernel == backend.SSSE3TwoPasses || kernel == backend.NEONTwoPasses
}

// kernelOf returns the kernel of a mode to use with s. A key stays with the kind of
// cipher that it was made for, and the reference of a mode runs over any.
func (s *schedule) kernelOf(mode *backend.Primitive) backend.Kernel {
	kernel := mode.Select()
	if overVectors(kernel) && !s.inVectors() || !overVectors(kernel) && s.soft() {
		return backend.Reference
	}
	return kernel
}

func (s *schedule) setKeyGo(key []byte) {
	if s.kernel == backend.Fixsliced {
		s.sliced.Expand(key)
		return
	}
	expandReference(&s.keys, key)
	ct.ScrubMedium()
}

// encryptGo encrypts each block of src into dst, which is as long.
func (s *schedule) encryptGo(dst, src []byte) {
	if s.kernel == backend.Reference {
		encryptReference(&s.keys, s.rounds, dst, src)
		ct.ScrubMedium()
		return
	}
	for ; len(src) >= batchSize; dst, src = dst[batchSize:], src[batchSize:] {
		s.sliced.Encrypt((*[batchSize]byte)(dst), (*[batchSize]byte)(src))
	}
	if len(src) > 0 {
		// Spare lanes repeat src, since zeros would encrypt to GCM's hash key.
		var batch [batchSize]byte
		for i := 0; i < batchSize; i += len(src) {
			copy(batch[i:], src)
		}
		s.sliced.Encrypt(&batch, &batch)
		copy(dst, batch[:])
	}
}

// decryptGo undoes encryptGo.
func (s *schedule) decryptGo(dst, src []byte) {
	if s.kernel == backend.Reference {
		decryptReference(&s.keys, s.rounds, dst, src)
		ct.ScrubMedium()
		return
	}
	for len(src) > 0 {
		var batch [batchSize]byte
		n := copy(batch[:], src)
		s.sliced.Decrypt(&batch, &batch)
		copy(dst, batch[:n])
		dst, src = dst[n:], src[n:]
	}
}

// deriveKey encrypts at most batchSize bytes in place, to be used as a key.
func (s *schedule) deriveKey(blocks []byte) {
	if s.encrypt(blocks, blocks); s.soft() && !s.inVectors() {
		ct.ScrubLarge()
	}
}

// name returns the name of the cipher, such as "AES-128".
func (s *schedule) name() string { return "AES-" + strconv.Itoa(32*(s.rounds-6)) }

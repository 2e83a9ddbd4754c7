package aesct

import (
	"crypto/cipher"
	"crypto/subtle"
	"encoding/binary"
	"fmt"
	"io"
	"math/bits"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/buffer"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/stream"
)

// CTR is AES in counter mode (SP 800-38A, section 6.5). It is not
// authenticated: flipping a bit of the ciphertext flips that bit of the
// plaintext. Prefer [NewGCM] or [NewGCMSIV].
//
// It is a [cipher.Stream] and an [io.Seeker]. Block n of the keystream is the
// encryption of IV + n, as a big-endian number modulo 2^128. So the counter
// passes from all ones to zero, while the position counts from the IV. The
// keystream has 2^128 - 1 blocks, and never repeats.
//
// The IV may be secret. A CTR must be made by [NewCTR], and is not safe for
// concurrent use. Copies share their position.
type CTR struct{ state **ctrState }

func (c *CTR) get() *ctrState {
	if c.state == nil {
		panic("aesct: CTR was not made by NewCTR")
	}
	return *c.state
}

var (
	_ cipher.Stream = (*CTR)(nil)
	_ io.Seeker     = (*CTR)(nil)
)

// ctrState is two pointers from even a copy of a CTR, for the reason that
// a block's keys are.
type ctrState struct {
	aes      *schedule
	iv       ctrCounter
	kernel   backend.Kernel //ct:public
	position stream.State
}

// A ctrCounter is a counter block as a number. The kernels know its layout.
//
//ct:secret
type ctrCounter struct{ lo, hi uint64 }

// add adds n to c, modulo 2^128.
func (c *ctrCounter) add(n stream.Index) {
	lo, carry := bits.Add64(c.lo, n.Lo, 0)
	hi, _ := bits.Add64(c.hi, n.Hi, carry)
	c.lo, c.hi = lo, hi
}

// NewCTR returns AES-CTR, which is not authenticated, for a key of 16, 24 or 32
// bytes. The IV is the whole first counter block, of 16 bytes.
//
// No counter block may be used twice with one key: that reveals plaintext. So
// the IVs of two messages must differ by more than the number of their blocks.
func NewCTR(key, iv []byte) (*CTR, error) {
	aes := new(schedule)
	if err := aes.expandWithIV(ct.NoDump{}, key, iv); err != nil {
		return nil, err
	}
	return newCTR(ct.NoDump{}, aes, iv), nil
}

func newCTR(_ ct.NoDump, aes *schedule, iv []byte) *CTR {
	all := new(struct { // in one allocation
		ctr     CTR
		pointer *ctrState
		state   ctrState
	})
	s := &all.state
	all.ctr.state, all.pointer, s.aes = &all.pointer, s, aes
	ct.WithDIT(func() { s.iv = ctrCounter{binary.BigEndian.Uint64(iv[8:]), binary.BigEndian.Uint64(iv)} })
	s.kernel = s.aes.kernelOf(backend.AESCTR)
	s.position.Init("aesct", BlockSize, 128)
	return &all.ctr
}

// XORKeyStream sets dst to src XOR the keystream, and moves the position on. It
// panics, before writing anything, if dst is shorter than src, if they overlap
// other than exactly, or if the keystream would run out.
func (c *CTR) XORKeyStream(dst, src []byte) {
	ct.WithDIT(func() {
		s, n := c.get(), len(src)
		if n >= ctrMinWhole && s.kernel != backend.Reference && len(dst) >= n && !buffer.Shifted(dst[:n], src) {
			if first, ok := s.position.Whole(n); ok {
				s.blocks(first, dst[:n:n], src[:n:n])
				return
			}
		}
		s.xor(dst, src) // which also refuses bad slices
	})
}

// ctrMinWhole is the fewest bytes of whole blocks for which a call to assembly is
// quicker than reading ahead.
const ctrMinWhole = 3 * BlockSize

func (s *ctrState) xor(dst, src []byte) {
	for s.position.Begin(dst, src); s.position.More(); {
		out, in, first := s.position.Next(dst, src)
		if len(in) == 0 {
			return
		}
		s.blocks(first, out, in)
	}
}

// Seek moves to any byte of the keystream, forwards or backwards, as
// [io.Seeker] describes. The new position must fit in an int64. An error leaves
// the position alone.
//
// Encrypting different data at one position twice reveals plaintext.
func (c *CTR) Seek(offset int64, whence int) (int64, error) {
	return c.get().position.Seek(offset, whence)
}

// SeekBlock moves to the start of block hi*2^64 + lo, counted from the IV.
// Every value is valid, the largest being the end of the keystream, so the
// error is always nil. It is there to match the ciphers with shorter counters.
func (c *CTR) SeekBlock(hi, lo uint64) error { return c.get().position.SeekBlock(hi, lo) }

// Block returns the position: offset bytes into block hi*2^64 + lo, counted
// from the IV.
func (c *CTR) Block() (hi, lo uint64, offset int) { return c.get().position.Block() }

// Format keeps the key, the IV and the keystream out of anything that fmt prints.
func (CTR) Format(f fmt.State, _ rune) { io.WriteString(f, "AES-CTR") }

// ctrReference XORs the whole blocks of src with the keystream that starts at
// counter, into dst, and moves counter on.
func (s *schedule) ctrReference(counter *ctrCounter, dst, src []byte) {
	var keystream [8 * batchSize]byte
	for len(src) > 0 {
		n := min(len(src), len(keystream))
		for i := 0; i < n; i += BlockSize {
			binary.BigEndian.PutUint64(keystream[i:], counter.hi)
			binary.BigEndian.PutUint64(keystream[i+8:], counter.lo)
			counter.add(stream.Index{Lo: 1})
		}
		s.encrypt(keystream[:n], keystream[:n])
		subtle.XORBytes(dst, src, keystream[:n])
		dst, src = dst[n:], src[n:]
	}
}

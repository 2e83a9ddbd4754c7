package md

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/buffer"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// A Compressor is a hash's compression function, on the kernel for one call.
type Compressor struct {
	_    ct.NoDump
	kind Kind
	on   kernels
}

// kernels has a field for each primitive, since kernels of one name may need
// different features. All but the field of the hash's own primitive stay Reference.
type kernels struct{ sha1, sha256, sha512 backend.Kernel }

// Select chooses the kernel.
func (k Kind) Select() Compressor {
	switch {
	case k.wide():
		return Compressor{kind: k, on: kernels{sha512: backend.SHA512.Select()}}
	case k != SHA1:
		return Compressor{kind: k, on: kernels{sha256: backend.SHA256.Select()}}
	}
	return Compressor{kind: k, on: kernels{sha1: backend.SHA1.Select()}}
}

// Blocks compresses each whole block of p into s. It does not read the bytes that
// follow the last one.
func (c Compressor) Blocks(s *State, p []byte) {
	for ; len(p) > buffer.Chunk; p = p[buffer.Chunk:] {
		c.compress(s, p[:buffer.Chunk])
	}
	c.compress(s, p)
}

// compressGo is Blocks on the kernels that every build has.
func (c Compressor) compressGo(s *State, p []byte) {
	switch k := c.kind; {
	case k.wide():
		sha2Reference(ct.NoDump{}, &s.h64, p, k512[:])
	case k != SHA1:
		sha2Reference(ct.NoDump{}, &s.h32, p, k256[:])
	case c.on.sha1 == backend.Unrolled:
		sha1Unrolled(ct.NoDump{}, s.sha1(), p)
	default:
		sha1Reference(ct.NoDump{}, s.sha1(), p)
	}
}

func (s *State) sha1() *[5]uint32 { return (*[5]uint32)(s.h32[:]) }

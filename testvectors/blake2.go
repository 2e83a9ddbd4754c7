package testvectors

import (
	"cmp"
	"hash"

	"github.com/ctcrypto/ctcrypto/hash/blake2b"
	"github.com/ctcrypto/ctcrypto/hash/blake2s"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

func init() { register(blake2Sets) }

func blake2Sets() []set {
	s := blake2Function{blake2s.New256, func(m []byte) []byte { d := blake2s.Sum256(m); return d[:] }}
	b := blake2Function{blake2b.New512, func(m []byte) []byte { d := blake2b.Sum512(m); return d[:] }}
	return []set{
		define("blake2s", blake2Record{function: s}, backend.BLAKE2s),
		define("blake2b", blake2Record{function: b}, backend.BLAKE2b),
		define("blake2s-lengths", hashSweep{function: s.unkeyed()}, backend.BLAKE2s),
		define("blake2b-lengths", hashSweep{function: b.unkeyed()}, backend.BLAKE2b),
	}
}

// A blake2Function is BLAKE2s or BLAKE2b, with its longest digest.
type blake2Function struct {
	new func(key []byte) (hash.Hash, error)
	sum func([]byte) []byte // the one-shot function, which takes no key
}

func (f blake2Function) unkeyed() hashFunction {
	return hashFunction{sum: f.sum, new: func() hash.Hash { h, _ := f.new(nil); return h }}
}

type blake2Record struct {
	function blake2Function
	Key      hexBytes `field:"key"`
	Msg      hexBytes `field:"msg"`
	Digest   hexBytes `field:"digest"`
}

func (r *blake2Record) check() error {
	if len(r.Key) == 0 {
		f := r.function.unkeyed()
		got, err := f.digest(r.Msg)
		return cmp.Or(expect("the digest", got, r.Digest), err)
	}
	h, err := r.function.new(r.Key)
	if err != nil {
		return err
	}
	h.Write(r.Msg)
	return expect("the digest", h.Sum(nil), r.Digest)
}

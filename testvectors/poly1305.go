package testvectors

import (
	"cmp"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/poly1305"
)

func init() { register(poly1305Sets) }

func poly1305Sets() []set {
	return []set{
		define("poly1305", poly1305Record{}, backend.Poly1305),
		define("poly1305-lengths", poly1305Sweep{}, backend.Poly1305),
	}
}

type poly1305Record struct {
	verdict
	Key hexBytes `field:"key"`
	Msg hexBytes `field:"msg"`
	Tag hexBytes `field:"tag"`
}

func (r *poly1305Record) validate() error {
	return cmp.Or(r.Key.sized("key", 32), r.Tag.sized("tag", poly1305.TagSize))
}

func (r *poly1305Record) check() error {
	if r.valid() {
		tag, err := poly1305Tag(r.Key, r.Msg)
		if err := cmp.Or(err, expect("the tag", tag, r.Tag)); err != nil {
			return err
		}
	}
	return r.judge(poly1305.Verify((*[16]byte)(r.Tag), r.Msg, (*[32]byte)(r.Key)))
}

type poly1305Sweep struct {
	sweep
	Key hexBytes `field:"key"`
}

func (r *poly1305Sweep) validate() error {
	return cmp.Or(r.Key.sized("key", 32), r.sweep.validate())
}

func (r *poly1305Sweep) check() error {
	return r.each(func(input []byte) ([]byte, error) { return poly1305Tag(r.Key, input) })
}

// poly1305Tag computes a tag at once and in two writes, which must agree.
func poly1305Tag(key, msg []byte) ([]byte, error) {
	var tag [poly1305.TagSize]byte
	poly1305.Sum(&tag, msg, (*[32]byte)(key))
	mac := poly1305.New((*[32]byte)(key))
	mac.Write(msg[:len(msg)/3])
	mac.Write(msg[len(msg)/3:])
	return tag[:], expect("the incremental tag", mac.Sum(nil), tag[:])
}

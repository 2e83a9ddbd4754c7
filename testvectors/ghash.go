package testvectors

import (
	"github.com/ctcrypto/ctcrypto/ghashct"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

func init() { register(ghashSets) }

func ghashSets() []set {
	return []set{define("ghash-lengths", ghashSweep{create: ghashct.New}, backend.GHASH)}
}

type ghashSweep struct {
	create func(key []byte) (*ghashct.Hash, error)
	sweep
	Key hexBytes `field:"key"`
}

func (r *ghashSweep) check() error {
	h, err := r.create(r.Key)
	if err != nil {
		return err
	}
	return r.each(func(input []byte) ([]byte, error) {
		h.Reset()
		h.Write(input)
		return h.Sum(nil), nil
	})
}

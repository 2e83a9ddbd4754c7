package testvectors

import (
	"crypto/cipher"

	"github.com/ctcrypto/ctcrypto/estream/hc"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

func init() { register(hcSets) }

func hcSets() []set {
	hc128 := func(key, nonce []byte) (cipher.Stream, error) { return hc.New128(key, nonce) }
	hc256 := func(key, nonce []byte) (cipher.Stream, error) { return hc.New256(key, nonce) }
	return []set{
		define("hc128", estreamRecord{create: hc128}, backend.HC),
		define("hc256", estreamRecord{create: hc256}, backend.HC),
	}
}

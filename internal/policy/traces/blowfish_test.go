package traces

import (
	"encoding/binary"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/blowfish"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// A hash of bcrypt is 67,465 encryptions, which is too long to trace. This is one
// of them, with a secret state and a secret block.
func TestBlowfish(t *testing.T) {
	trace(t, operation{name: "Encrypt", uses: uses{backend.TableScan}, size: 8, prepare: func(secret []byte) func() {
		state, block := new(blowfish.State), binary.BigEndian.Uint64(secret)
		key := &blowfish.Key{uint32(block >> 32), uint32(block)}
		state.Reset()
		blowfish.Expand(ct.NoDump{}, state, key, key)
		return func() {
			ct.WithDIT(func() { key[0], key[1] = blowfish.Encrypt(ct.NoDump{}, state, key[0], key[1]) })
		}
	}})
}

package mac

import (
	"bytes"
	"crypto/sha256"
	"hash"
	"reflect"
	"testing"

	"github.com/ctcrypto/ctcrypto/hash/sha3"
	"github.com/ctcrypto/ctcrypto/internal/hashes/md"
)

func TestWipeLeavesNothingOfKeyOrMessage(t *testing.T) {
	for _, newHash := range []func() hash.Hash{
		func() hash.Hash { return md.New(md.SHA256) },
		func() hash.Hash { return sha3.New256() },
		sha256.New,
	} {
		wiped := func(fill byte) hash.Hash {
			prf := New(newHash(), newHash(), bytes.Repeat([]byte{fill}, 32))
			prf.Reset()
			prf.Write(bytes.Repeat([]byte{fill}, 63))
			prf.Sum(nil)
			Wipe(prf)
			return prf
		}
		if a, b := wiped(1), wiped(2); !reflect.DeepEqual(a, b) {
			t.Errorf("a wiped %T depends on its secrets", a)
		}
	}
}

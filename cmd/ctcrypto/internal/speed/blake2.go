package speed

import (
	"fmt"
	"hash"

	xblake2b "golang.org/x/crypto/blake2b"
	xblake2s "golang.org/x/crypto/blake2s"

	"github.com/ctcrypto/ctcrypto/hash/blake2b"
	"github.com/ctcrypto/ctcrypto/hash/blake2s"
)

func init() { register(blake2Rows) }

func blake2Rows() []Row {
	return []Row{
		digestRow("BLAKE2b", "blake2b512", 64, blake2b.Sum512, xblake2b.Sum512),
		digestRow("BLAKE2b", "blake2b512", 16384, blake2b.Sum512, xblake2b.Sum512),
		keyedHashRow("BLAKE2b", 64, blake2b.New256, xblake2b.New256),
		digestRow("BLAKE2s", "blake2s256", 64, blake2s.Sum256, xblake2s.Sum256),
		digestRow("BLAKE2s", "blake2s256", 16384, blake2s.Sum256, xblake2s.Sum256),
		keyedHashRow("BLAKE2s", 116, blake2s.New128, xblake2s.New128), // WireGuard's first MAC
	}
}

// keyedHashRow times a MAC from its key to its tag.
func keyedHashRow(name string, size int, ours, std func(key []byte) (hash.Hash, error)) Row {
	tagging := func(newMAC func(key []byte) (hash.Hash, error)) side {
		return func() loop {
			in, out := buffers(size)
			return func(n int) {
				for range n {
					mac := must(newMAC(in[:32]))
					mac.Write(in)
					mac.Sum(out[:0])
				}
			}
		}
	}
	return Row{Name: fmt.Sprintf("%s-keyed/%d", name, size), Bytes: size, ours: tagging(ours), std: tagging(std)}
}

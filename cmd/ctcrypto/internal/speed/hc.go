package speed

import "github.com/ctcrypto/ctcrypto/estream/hc"

func init() { register(hcRows) }

// Neither Go nor OpenSSL has HC. BenchmarkCost in gen/vectors compares it with
// code that indexes the tables.
func hcRows() []Row {
	return append(hcVariantRows("HC-128", hc.KeySize128, hc.New128), hcVariantRows("HC-256", hc.KeySize256, hc.New256)...)
}

func hcVariantRows(name string, keySize int, create func(key, nonce []byte) (*hc.Cipher, error)) []Row {
	const size = 16384
	key := filler(keySize) // the nonce too
	return []Row{
		{Name: name + "/16384", Bytes: size, ours: func() loop {
			// The keystream cannot run out, so set-up stays outside the loop.
			s := must(create(key, key))
			in, out := buffers(size)
			return func(n int) {
				for range n {
					s.XORKeyStream(out, in)
				}
			}
		}},
		{Name: name + "/setup", ours: func() loop {
			return func(n int) {
				for range n {
					must(create(key, key))
				}
			}
		}},
	}
}

package speed

import (
	"crypto"
	"encoding/binary"

	"github.com/ctcrypto/ctcrypto/lattice/mldsa"
)

func init() { register(mldsaRows) }

// stdMLDSA holds Go's sides by the name of the parameter set, from Go 1.27.
var stdMLDSA map[string]mldsaSides

func mldsaRows() (rows []Row) {
	for _, params := range []mldsa.Parameters{mldsa.MLDSA44(), mldsa.MLDSA65(), mldsa.MLDSA87()} {
		name := params.String()
		ours, std := newMLDSASides(params, mldsa.GenerateKey, mldsa.NewPublicKey, mldsa.Verify), stdMLDSA[name]
		args := []string{name}
		const parsed = "OpenSSL verifies ML-DSA with a key that it has parsed already."
		rows = append(rows,
			Row{Name: name + "-keygen", ours: ours.keygen, std: std.keygen, openssl: &opensslJob{args: args}},
			Row{Name: name + "-sign", ours: ours.sign, std: std.sign, openssl: &opensslJob{args: args, phase: 1}},
			Row{Name: name + "-verify", ours: ours.verify, std: std.verify, openssl: &opensslJob{args: args, phase: 2, caveat: parsed}})
	}
	return rows
}

// mldsaSides are one library's sides. Signing is hedged, with a loaded key and a new
// message each time. Verification starts from the peer's key as bytes.
type mldsaSides struct{ keygen, sign, verify side }

func newMLDSASides[Params, Options any, Private crypto.Signer, Public interface{ Bytes() []byte }](
	params Params,
	generate func(Params) (Private, error),
	parse func(Params, []byte) (Public, error),
	verify func(Public, []byte, []byte, *Options) error,
) mldsaSides {
	return mldsaSides{
		keygen: func() loop {
			return func(n int) {
				for range n {
					must(generate(params))
				}
			}
		},
		sign: func() loop {
			key, message := must(generate(params)), filler(32)
			return func(n int) {
				for i := range n {
					binary.LittleEndian.PutUint32(message, uint32(i))
					must(key.Sign(nil, message, nil))
				}
			}
		},
		verify: func() loop {
			key, message := must(generate(params)), filler(32)
			peer, sig := key.Public().(Public).Bytes(), must(key.Sign(nil, message, nil))
			return func(n int) {
				for range n {
					must(sig, verify(must(parse(params, peer)), message, sig, nil))
				}
			}
		},
	}
}

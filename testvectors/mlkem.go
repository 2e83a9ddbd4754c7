package testvectors

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/ctcrypto/ctcrypto/hash/sha3"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/lattice/kem"
)

func init() { register(mlkemSets) }

func mlkemSets() []set {
	kernels := []*backend.Primitive{backend.MLKEM, backend.SHAKEBatch}
	return []set{
		define("mlkem-keygen", mlkemKeygen{}, kernels...),
		define("mlkem-encaps", mlkemEncaps{}, kernels...),
		define("mlkem-seeded", mlkemSeeded{}, kernels...),
		define("mlkem-decaps", mlkemDecaps{}, kernels...),
		define("mlkem-keycheck", mlkemKeycheck{}, kernels...),
	}
}

// mlkemParams is a record's "params".
type mlkemParams string

func (p *mlkemParams) UnmarshalText(text []byte) error {
	return oneOf(p, text, "ML-KEM-512", "ML-KEM-768", "ML-KEM-1024")
}

func (p mlkemParams) set() *kem.Params {
	return map[mlkemParams]*kem.Params{"ML-KEM-512": kem.MLKEM512, "ML-KEM-768": kem.MLKEM768, "ML-KEM-1024": kem.MLKEM1024}[p]
}

func (p mlkemParams) parsePublic(key []byte) (*kem.EncapsulationKey, error) {
	public := key //ct:declassify a public key
	return kem.NewEncapsulationKey(p.set(), public)
}

// generate returns the key of a seed, if it has the given public half.
func (p mlkemParams) generate(seed, public []byte) (*kem.DecapsulationKey, error) {
	dk, err := kem.NewDecapsulationKey(p.set(), seed)
	if err != nil {
		return nil, err
	}
	return dk, expect("the public key", dk.EncapsulationKey().Bytes(), public)
}

func expectDecapsulated(dk *kem.DecapsulationKey, ciphertext, want []byte) error {
	shared, err := dk.Decapsulate(ciphertext)
	return cmp.Or(err, expect("the decapsulated key", shared, want))
}

type mlkemKeygen struct {
	Params  mlkemParams `field:"params"`
	Seed    hexBytes    `field:"seed"`
	Public  hexBytes    `field:"public"`
	Private hexBytes    `field:"private"`
}

func (r *mlkemKeygen) check() error {
	_, err := r.Params.generate(r.Seed, r.Public)
	return cmp.Or(err, expect("the long private key", kem.LongKey(r.Params.set(), r.Seed), r.Private))
}

type mlkemEncaps struct {
	Params     mlkemParams `field:"params"`
	Public     hexBytes    `field:"public"`
	Rand       hexBytes    `field:"rand"`
	Ciphertext hexBytes    `field:"ciphertext"`
	Shared     hexBytes    `field:"shared"`
}

func (r *mlkemEncaps) check() error {
	ek, err := r.Params.parsePublic(r.Public)
	if err != nil {
		return err
	}
	if len(r.Rand) != 32 {
		return fmt.Errorf("rand has %d bytes, want 32", len(r.Rand))
	}
	var shared [kem.SharedKeySize]byte
	ciphertext := ek.EncapsulateInternal(&shared, (*[32]byte)(r.Rand))
	return cmp.Or(expect("the ciphertext", ciphertext, r.Ciphertext), expect("the shared key", shared[:], r.Shared))
}

type mlkemSeeded struct {
	mlkemEncaps
	Seed hexBytes `field:"seed"`
}

func (r *mlkemSeeded) check() error {
	dk, err := r.Params.generate(r.Seed, r.Public)
	if err != nil {
		return err
	}
	return cmp.Or(r.mlkemEncaps.check(), expectDecapsulated(dk, r.Ciphertext, r.Shared))
}

type mlkemDecaps struct {
	Params     mlkemParams `field:"params"`
	Private    hexBytes    `field:"private"`
	Ciphertext hexBytes    `field:"ciphertext"`
	Shared     hexBytes    `field:"shared"`
	Rejected   bool        `field:"rejected"`
}

func (r *mlkemDecaps) check() error {
	dk, err := kem.ParseLongKey(r.Params.set(), r.Private)
	if err != nil {
		return err
	}
	z := r.Private[len(r.Private)-32:]
	if rejection := sha3.SumSHAKE256(slices.Concat(z, r.Ciphertext), 32); (expect("", rejection, r.Shared) == nil) != r.Rejected {
		return errors.New("rejected does not say whether shared is the key of implicit rejection")
	}
	return expectDecapsulated(dk, r.Ciphertext, r.Shared)
}

// An mlkemKeycheck is the checks of FIPS 203, sections 7.2 and 7.3, on one key.
type mlkemKeycheck struct {
	verdict
	Params  mlkemParams `field:"params"`
	Public  hexBytes    `field:"public,optional"`
	Private hexBytes    `field:"private,optional"`
}

func (r *mlkemKeycheck) validate() error {
	if (r.Public == nil) == (r.Private == nil) {
		return errors.New(`want either "public" or "private"`)
	}
	return nil
}

func (r *mlkemKeycheck) check() (err error) {
	if r.Public != nil {
		_, err = r.Params.parsePublic(r.Public)
	} else {
		_, err = kem.ParseLongKey(r.Params.set(), r.Private)
	}
	if r.valid() {
		return err
	}
	return r.judge(err == nil)
}

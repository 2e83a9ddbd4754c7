package keys

import (
	"github.com/ctcrypto/ctcrypto/internal/lattice/dsa"
	"github.com/ctcrypto/ctcrypto/internal/lattice/kem"
	"github.com/ctcrypto/ctcrypto/keys/internal/der"
	"github.com/ctcrypto/ctcrypto/lattice/mldsa"
	"github.com/ctcrypto/ctcrypto/lattice/mlkem"
)

// A latticeSet is a parameter set of ML-KEM or ML-DSA.
//
//ct:public
type latticeSet struct {
	name               string
	id                 der.OID
	seedSize, longSize int
}

// The identifiers are NIST's, and the sizes those of FIPS 203, table 3, and FIPS 204, table 2.
var latticeSets = [...]latticeSet{
	{mlkem512, "2.16.840.1.101.3.4.4.1", kem.SeedSize, 1632},
	{mlkem768, "2.16.840.1.101.3.4.4.2", kem.SeedSize, 2400},
	{mlkem1024, "2.16.840.1.101.3.4.4.3", kem.SeedSize, 3168},
	{mldsa44, "2.16.840.1.101.3.4.3.17", dsa.SeedSize, 2560},
	{mldsa65, "2.16.840.1.101.3.4.3.18", dsa.SeedSize, 4032},
	{mldsa87, "2.16.840.1.101.3.4.3.19", dsa.SeedSize, 4896},
}

const (
	mlkem512, mlkem768, mlkem1024 = "ML-KEM-512", "ML-KEM-768", "ML-KEM-1024"
	mldsa44, mldsa65, mldsa87     = "ML-DSA-44", "ML-DSA-65", "ML-DSA-87"
)

// latticeSetOf returns the set with an identifier, or nil.
func latticeSetOf(id der.OID) *latticeSet {
	for i := range latticeSets {
		if latticeSets[i].id == id {
			return &latticeSets[i]
		}
	}
	return nil
}

// latticeAlgorithm returns the algorithm for a set's name.
func latticeAlgorithm(name string) (alg algorithm) {
	for i := range latticeSets {
		if set := &latticeSets[i]; set.name == name {
			alg = algorithm{id: set.id, lattice: set}
		}
	}
	return alg
}

func (set *latticeSet) newPrivate(seed []byte) (PrivateKey, error) {
	switch set.name {
	case mlkem512:
		return asPrivate(mlkem.NewDecapsulationKey512(seed))
	case mlkem768:
		return asPrivate(mlkem.NewDecapsulationKey768(seed))
	case mlkem1024:
		return asPrivate(mlkem.NewDecapsulationKey1024(seed))
	}
	return asPrivate(mldsa.NewPrivateKey(set.mldsaParameters(), seed))
}

//ct:public encoded
func (set *latticeSet) newPublic(encoded []byte) (PublicKey, error) {
	switch set.name {
	case mlkem512:
		return asPublic(mlkem.NewEncapsulationKey512(encoded))
	case mlkem768:
		return asPublic(mlkem.NewEncapsulationKey768(encoded))
	case mlkem1024:
		return asPublic(mlkem.NewEncapsulationKey1024(encoded))
	}
	return asPublic(mldsa.NewPublicKey(set.mldsaParameters(), encoded))
}

func (set *latticeSet) mldsaParameters() mldsa.Parameters {
	switch set.name {
	case mldsa44:
		return mldsa.MLDSA44()
	case mldsa65:
		return mldsa.MLDSA65()
	}
	return mldsa.MLDSA87()
}

// longKey returns the long form of a seed of the right size.
func (set *latticeSet) longKey(seed []byte) []byte {
	switch set.name {
	case mlkem512:
		return kem.LongKey(kem.MLKEM512, seed)
	case mlkem768:
		return kem.LongKey(kem.MLKEM768, seed)
	case mlkem1024:
		return kem.LongKey(kem.MLKEM1024, seed)
	case mldsa44:
		return dsa.LongKey(dsa.MLDSA44, (*[dsa.SeedSize]byte)(seed))
	case mldsa65:
		return dsa.LongKey(dsa.MLDSA65, (*[dsa.SeedSize]byte)(seed))
	}
	return dsa.LongKey(dsa.MLDSA87, (*[dsa.SeedSize]byte)(seed))
}

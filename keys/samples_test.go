package keys

import (
	"crypto"
	stdecdh "crypto/ecdh"
	stdecdsa "crypto/ecdsa"
	stded25519 "crypto/ed25519"
	"crypto/elliptic"
	"crypto/x509"
	"encoding/base64"
	"slices"
	"strings"
	"testing"
)

// A sampleKey is a fixed key, as this module and the standard library hold it.
type sampleKey struct {
	name string
	priv PrivateKey
	pub  PublicKey
	std  stdKey // nil for latticeNames
}

// A stdKey is a private key of the standard library.
type stdKey interface {
	Public() crypto.PublicKey
	Equal(crypto.PrivateKey) bool
}

// sampleNames are the kinds of key that a file can hold. The keys of
// nistECDHNames are written as their ECDSA twins.
var (
	sampleNames   = []string{"RSA", "P-224", "P-256", "P-384", "P-521", "Ed25519", "X25519"}
	nistECDHNames = []string{"ECDH P-256", "ECDH P-384", "ECDH P-521"}
	allNames      = slices.Concat(sampleNames, nistECDHNames)
)

// sample returns a new copy of the key with one of allNames or latticeNames.
func sample(t testing.TB, name string) sampleKey {
	t.Helper()
	return sampleFrom(t, name, 1)
}

// otherSample returns a different key of the same type and size as sample.
func otherSample(t testing.TB, name string) sampleKey {
	t.Helper()
	return sampleFrom(t, name, 2)
}

func sampleFrom(t testing.TB, name string, first byte) sampleKey {
	t.Helper()
	secret := make([]byte, 66)
	for i := range secret {
		secret[i] = byte(167*i) + first - 1
	}
	return sampleOf(t, name, first, secret)
}

// sampleOf makes the key from 66 bytes, or for RSA takes the first or second.
func sampleOf(t testing.TB, name string, first byte, secret []byte) sampleKey {
	t.Helper()
	secret[0] = 1 // keeps a P-521 scalar below the order
	curves := map[string]elliptic.Curve{"P-224": elliptic.P224(), "P-256": elliptic.P256(), "P-384": elliptic.P384(), "P-521": elliptic.P521()}
	k := sampleKey{name: name}
	var err error
	switch curve := curves[name]; {
	case curve != nil:
		k.std, err = stdecdsa.ParseRawPrivateKey(curve, secret[:(curve.Params().BitSize+7)/8])
	case slices.Contains(nistECDHNames, name):
		k.std, err = sampleFrom(t, strings.TrimPrefix(name, "ECDH "), first).std.(*stdecdsa.PrivateKey).ECDH()
	case slices.Contains(latticeNames, name):
		set := latticeAlgorithm(name).lattice
		k.priv, err = set.newPrivate(secret[:set.seedSize])
	case name == "Ed25519":
		k.std = stded25519.NewKeyFromSeed(secret[:32])
	case name == "X25519":
		k.std, err = stdecdh.X25519().NewPrivateKey(secret[:32])
	case name == "RSA":
		var der []byte
		if der, err = base64.StdEncoding.DecodeString(sampleRSA[first-1]); err == nil {
			k.std, err = x509.ParsePKCS1PrivateKey(der)
		}
	default:
		t.Fatalf("no sample key is called %q", name)
	}
	if err == nil && k.priv == nil {
		k.priv, err = VarTimeFromStdPrivateKey(k.std)
	}
	if err != nil {
		t.Fatal(err)
	}
	k.pub = k.priv.Public().(PublicKey)
	return k
}

// sampleRSA holds two 2,048-bit test keys in PKCS #1, since making one is slow
// under an emulator.
var sampleRSA = [...]string{
	`
MIIEowIBAAKCAQEApugjJDRvWxKZhxCtWk2BoBOajvWWLmXd4H/KoOYxiv5DPmXwzPfK2eXmt5VK3UwOeeqD+xfw98+o/Op2
gg3UANFbyk33Dg06faMotPRIo0B3xH8RsFxrHXrRlpsFxXPBU7QWroyOXpKjrcb4259Bc07JmYj+q/axj5Kx1dD9BpkIhjVE
y9Gu2mm1YKry6uUBhN1DzPkDu7cqX3s1AcC4KVbIPbmd/oIj2DiSbP79EATpBouEWROnVCok6Lf8sPre2KFvmwDUpkcPlSyI
iatQPPLjl9g2YgzndpcCppcTl8xyaQ01TIzfq/CXIgHxK1Xfv4XFnsE0piEPZ1EurYcdMwIDAQABAoIBAAl8ZDiApTS8w/sz
dr7AOYlF0MEMpfC67mP94oZhfthVwHzRe2DGBoJHn2S4q4Z6dgPDN3Jz9y7sxb+i4Ohd7W1WEllXNAU/udH99DU3AWsLbqMj
m6qonf5EOcwzwR2ECWB+xp+izAA4/x93XjM3nZcpl6o0gup2fO7AsuW78ncUI2HAmk0fuhUvaOyhgOMX6b23YBxqY3yfpVkH
23Yf2ICXzdDs6MOGecAXrtPcmsX8fKmFsmRwJeLG64rjgA9enXfNyuMelPX/TAvyu6dxZN7PW4+Qm2k3RFbNoHJ2+z6RKTSF
lWOnKiQLfGeBU9UbwnGTF+ZvznceafgCCvgw97kCgYEA1vLe23QSYcLlVqrlvWtyuPEEmkiAhxkZqaqpth05QQKPb+775RfE
Rp9lrZ2z7qJQboDiyV7gCZI1/7You/6SN8lAKTd2bcMQ0HiKYnhpL8B/J1+qneKW0UgIVZtzV0FX8+9V2C4QFpOxH9+E5J0D
KvR/lfNPT284YEd9surCHAkCgYEAxshuzNsKfB3JKVoTQ8tBiZ10JiWYZC4br9KVykcE8BDvjTUTUBzWLP4crmuavWxt6OjI
7DTd+f+6Z1DFQDYD8j4wJaiaYE37BL/x7IOmWwC+DGtbYO9HvOx9Oo2UvBK91M1Okd38trq0PEFb7qKZXUT70QhlOKpH+QPM
DGGDdlsCgYEAjw1UA/lbwnRS7TsPauD3mN3Okl9uKnsp+SD7kZghYoKxs2z5d545okazBLjP5yFfJivgwuPBdp04EtbIhVUH
OtlVOhkPWD1aE2QltSMt3fnepfWlNy518RJfeZnbSVbTkiTWnOkLC/t/Bhdb+koEsbHGt6UWQ2dhvbHWlhxm0wECgYBfwmB1
+TMU1Xh5njXXm8vHkn1IfyXpZLjbu1ODbTD4wP/Vg3L5TdrzM7r3X0jc5aYQ5EseVt10OHhAmw1awGqoQMMK8SzlJcu93wWZ
DVaPUk07SGBt0vc5EKfHFDtJWrHuGLU32buK/2gh+s5hqBy/bKLucN/qK0WetPCQKk2dLwKBgH/RzglY7fKw6P4qfjXN+818
72Mv0g3qkWd8B5x8lCc/NlxEXFckXV2twtdiZziWyLnydht/ZkQWJ+KFsur6xgWUOa4a/zahhgVnMxsdcG5bfAphOoPwEPqz
56iGGRNqtP9Ht+pEYze94qYEYs8YH1fzdGgRwXvyRGOIL6Mc0tKX
`,
	`
MIIEpQIBAAKCAQEAty4nGbVZnIacDQQML8QQ/xzNxjd3uWgUWPR7yI5DvQLRNmWzuRIphNvIaqWTQy9O/h1qzGEvS2hcgsHY
ZEjanKxfOR12u8C/DYg96qXvRG6q3bchAlW76PdoymSOL4YTXUckDI385vev/mrPtaCAmoOcC/rTPrXZwAvzfwom7IBTMC5f
L6tWwV/hQQHoVpwWhGkd+mhoOT4jwe4Pn1fYoN9WbV/V5pdKFCBhkipIA3e4Tn4KH/ckyN2ogfcB5E4RLtS4U5H5YYKKuqUS
fNoarNDCr0ev89u4ImAxlLhDPCi7pjms5RRWGTtMivN3EiuOTfklmdpzM3GPQbDhiSFRuQIDAQABAoIBABs9RDg49PnnNHZl
BzDlLYfaLylOH0IVXY060dtpeF43eIfnyLl5H25vxlZBh+wCMXNtSW/Z9c/3VWZmT/jdspCAu2pBXOIfj+mBvH9TrIhXEpaE
wGZZ/Gbwv4b1PAWKIQAKb6xkQtrPsz6YgImoM+eGMaLAakBVh2tc+5kFF/OsAsJMSaWy+TGcDOOaPahuYQ14M6W9SgazW1pC
RI5JHt2EcMOXpo0dGYQGrRFHJxf/TOwlo/RVmdHV9VGk6YYtKlUVpLU/NyUov8aAEWW6ZZTF9bwD+BKQCJFwipKYwffldRkI
u5+l+ZCSn+Ofc8fkk8WLQ1nijsfNbIerej8ad9kCgYEA7ewFeQojc5unJuqhblY4vWdx2sM0zD9ShrGdzuXUZPvKgWZqQeys
iaaj41KogewzmtDQleBb5E1Kh3U7j4tKrQhLfP1spAVI6oquqYvcLoKtrI4yZxcVTdWfxUUa64Cz33cjdoMSS7UlqUVgDTs8
/g9JyjUjlipO7JK92+Bo9yUCgYEAxRlQhsrLzrHzItEFb6WujiqbDpM1dEjmWGUNeE620N5F6FIQMooPxhXSuvSzlRHiQP6F
53aBmLvH5gWKrLopld7MHe6IF8OKwgBk81sLGegi46RKBDIUT6at2dWCgffPdd5DT7V15HHe2xKh1l9BlLG2x9bTxIEp+2Br
WOpBJgUCgYEAu9k9+PMoSn762p8mFhe9dM3X9wFpDlpwrihOkKylpZWnrcNO4f4bvBL2EuWQZgQ4OmPkTHF4HClqTskg3ZT8
wOFruKPewyHpEEWu4e6rSY2j0jnzUbHIAExKeVa2inpzilxmg4u5Rk0gDyXXUJsU7QLlH+IU1ttQtTim7pOgTIECgYEAgCyd
NHsPHOSWQ88AJQHuyR8l5M2QloWN3nAg2Vr/Akd52MH9LJCh/2RTvSbC3i9aHoAmnkZvst5y+cAi1X7e6kqQHOrw79tHEjBl
deiACKHwhm9hfub+VGoFZsK1c0WvUWxwA5bzCtOOZJLyUdFyeXs0bTLkVkbVAVdLl/AG2+0CgYEAth17hmt9H54oYkf1chrp
uIJKFV5Z8rpi2KA6jq+6pJbTrFnL6JNT1x704RP6VD9tH2zmhiQkx3W/qZ8lkiCcTtfaYwsLowuHkf7yQGM1zzjH08jnFG9u
k9A8bbx1hrZlr4uPsZI0eLvXekVU3tHofbq+gGjKjLzNHh4kRt4pAL4=
`,
}

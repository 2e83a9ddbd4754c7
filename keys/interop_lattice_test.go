package keys

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestOpenSSLLatticeFiles(t *testing.T) {
	for _, name := range latticeNames {
		inWorkshop(t, name, func(w workshop) {
			k := sample(w, name)
			family := strings.ToLower(name[:len("ML-KEM")])
			w.run(fmt.Sprintf("openssl4 genpkey -algorithm %s -pkeyopt hexseed:%x -out key", name, partsOf(k).seed))
			as := func(format string) string { return " -provparam " + family + ".output_formats=" + format }

			w.holdsPrivate("the default", w.load("key"), k.priv)
			w.holdsPrivate("with a dump", w.run("openssl4 pkey -in key -text"), k.priv)
			for _, form := range []string{" -outform PEM", " -outform DER"} {
				for _, format := range []string{"seed-priv", "seed-only"} {
					w.holdsPrivate(format, w.run("openssl4 pkey -in key"+form+as(format)), k.priv)
					w.holdsEncrypted(format, w.run("openssl4 "+encryptKey+form+as(format)), k.priv)
				}
				w.holdsPublic("SPKI", w.run("openssl4 pkey -in key -pubout"+form), k.pub)
			}
			for _, format := range []string{"priv-only", "oqskeypair", "bare-priv"} {
				w.refuses(w.run("openssl4 pkey -in key"+as(format)), "no seed")
			}
			w.save("OLD", w.run("openssl4 pkey -in key"+as("bare-seed")))
			w.refuses(w.load("OLD"), "openssl pkey -in OLD -out NEW")
			w.run("openssl4 pkey -in OLD -out NEW")
			w.holdsPrivate("converted", w.load("NEW"), k.priv)

			private, public := w.must(MarshalPKCS8PrivateKeyPEM(k.priv)), w.must(MarshalPKIXPublicKeyPEM(k.pub))
			w.save("ours", private)
			w.save("pub", public)
			for command, want := range map[string][]byte{
				"-in ours":                  w.load("key"),
				"-in key" + as("seed-only"): private,
				"-in ours -pubout":          public,
				"-in pub -pubin":            public,
			} {
				if !bytes.Equal(w.run("openssl4 pkey "+command), want) {
					w.Errorf("openssl pkey %s gives another file", command)
				}
			}

			w.run("openssl4 genpkey -algorithm ML-DSA-44 -out ca")
			cert := w.run("openssl4 x509 -new -subj /CN=leaf -key ca -force_pubkey pub")
			w.holdsPublic("a certificate", cert, k.pub)
			w.holdsPrivate("with its certificate", slices.Concat(cert, w.load("key")), k.priv)
			w.refuses(slices.Concat(cert, w.load("ca")), "does not match")
		})
	}
}

package main

import (
	"fmt"
	"go/types"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/rings"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
)

// latticeGoals has a goal for the bounds of each ring of ML-KEM and ML-DSA.
func latticeGoals(root string) (all, failures []goal) {
	for _, r := range spec.Rings {
		all = append(all, goal{r.Package + ":bounds", func() error {
			for _, declarations := range newKernelReader(root) {
				pkg, err := declarations.Import(modulePath + "/" + r.Package)
				if err != nil {
					return err
				}
				terms := fmt.Sprint(len(rings.Values(r, "dot")))
				if c, ok := pkg.Scope().Lookup(r.MaxTerms).(*types.Const); !ok || c.Val().String() != terms {
					return fmt.Errorf("%s must be %s, the most terms that dot is proved for", r.MaxTerms, terms)
				}
			}
			return rings.Compose(r)
		}})
	}
	return all, nil
}

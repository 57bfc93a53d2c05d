# shellcheck shell=bash disable=SC2034
# What the manual's examples take their reader to have. The drand chain is made up, in the form of
# quicknet. It starts now and has a round a year, so a wait of hours or days leads to round 2.

echo "The secret bid" >bid

sha256_of_hex() { tr a-f A-F | basenc --base16 --decode | sha256sum | cut -c -64; }
sign_round() {
  pairingctl bls sign --secret_key chain.key --message_hex "$(printf %016x "$1" | sha256_of_hex)"
}

chain_public_key=$(pairingctl bls keygen --scheme basic --signature_group g1 --out chain.key)
signature=$(sign_round 12040883)
echo "{\"round\": 2, \"signature\": \"$(sign_round 2)\"}" >beacon.json

period=$((365 * 86400)) genesis=$(date +%s) group=$(sha256_of_hex </dev/null)
hash=$(printf %08x%016x%s%s "$period" "$genesis" "$chain_public_key" "$group" | sha256_of_hex)
cat >info.json <<END
{"public_key": "$chain_public_key", "period": $period, "genesis_time": $genesis, "hash": "$hash",
 "groupHash": "$group", "schemeID": "bls-unchained-g1-rfc9380", "metadata": {"beaconID": "default"}}
END

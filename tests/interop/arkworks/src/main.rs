//! Reads points of BN254 with arkworks. points_test.py defines the input and output.

use ark_bn254::{Fq, G1Affine, G2Affine};
use ark_ec::AffineRepr;
use ark_ff::{BigInteger, Field, PrimeField};
use ark_serialize::{Compress, Validate};

/// In the hex of EIP-197: big-endian, and the highest coefficient first.
fn coordinate<F: Field<BasePrimeField = Fq>>(value: F) -> String {
    value
        .to_base_prime_field_elements()
        .fold(String::new(), |lower, c| {
            hex::encode(c.into_bigint().to_bytes_be()) + &lower
        })
}

fn read<P: AffineRepr>(encoded: &[u8], compress: Compress) -> String
where
    P::BaseField: Field<BasePrimeField = Fq>,
{
    let Ok(point) = P::deserialize_with_mode(encoded, compress, Validate::Yes) else {
        return "refused".into();
    };
    let (x, y) = point.xy().unwrap_or_default();
    let mut written = Vec::new();
    point.serialize_with_mode(&mut written, compress).unwrap();
    let xy = coordinate(x) + &coordinate(y);
    format!("{xy} {}", hex::encode(written))
}

fn main() {
    for line in std::io::stdin().lines() {
        let line = line.unwrap();
        let words: Vec<&str> = line.split(' ').collect();
        let compress = match words[1] {
            "ARKWORKS_COMPRESSED" => Compress::Yes,
            _ => Compress::No,
        };
        let encoded = hex::decode(words[2]).unwrap();
        match words[0] {
            "G1" => println!("{}", read::<G1Affine>(&encoded, compress)),
            _ => println!("{}", read::<G2Affine>(&encoded, compress)),
        }
    }
}

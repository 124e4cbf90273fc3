/* A self-signed certificate for 127.0.0.1. */
import { execFileSync } from 'node:child_process';
import path from 'node:path';

export function makeCertificate(folder: string): { certificate: string; key: string } {
  const [certificate, key] = [path.join(folder, 'cert.pem'), path.join(folder, 'key.pem')];
  const request =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test';
  const names = ['-addext', 'subjectAltName=IP:127.0.0.1', '-out', certificate, '-keyout', key];
  execFileSync('openssl', [...request.split(' '), ...names], { stdio: 'ignore' });
  return { certificate, key };
}

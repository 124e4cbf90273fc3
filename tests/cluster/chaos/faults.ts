/* The faults that can befall a cluster, each with its cure. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Service } from '../../server/support/services';
import type { Cluster, ClusterNode } from '../support/cluster';

export interface Fault {
  kind: 'kill' | 'freeze' | 'drain' | 'stop';
  victim: string;
  role: string; // the victim's
  begin(): unknown;
  end(): unknown;
}

/** As a service manager would: a node does not start while either service is down. */
async function restart(node: ClusterNode, options: string[]): Promise<void> {
  for (;;) {
    const logged = node.log.length;
    try {
      await node.start(...options);
      return;
    } catch (error) {
      if (!/error: cannot (use|connect to|write to)/.test(node.log.slice(logged))) {
        throw error;
      }
    }
    await sleep(1000);
  }
}

/** While the database is down it cannot save, and must say so. */
async function stopCleanly(node: ClusterNode): Promise<void> {
  const logged = node.log.length;
  const status = await node.stop();
  const log = node.log.slice(logged);
  if (log.includes('Sanitizer') || status !== (log.includes('error: cannot save:') ? 1 : 0)) {
    throw new Error(`${node.name} stopped with ${String(status)}:\n${log}`);
  }
}

function faultsOfNode(cluster: Cluster, node: ClusterNode): Fault[] {
  const target = { victim: node.name, role: node.role === 'zones' ? 'host' : 'gateway' };
  return [
    {
      ...target,
      kind: 'kill',
      begin: () => node.stop('SIGKILL'),
      end: () => restart(node, cluster.options),
    },
    {
      ...target,
      kind: 'stop',
      begin: () => stopCleanly(node),
      end: () => restart(node, cluster.options),
    },
    { ...target, kind: 'freeze', begin: () => node.freeze(), end: () => node.thaw() },
  ];
}

/** Among other faults a drain may well be refused, or not finish. It must always be undone. */
function drainOf(cluster: Cluster, node: ClusterNode): Fault {
  const operate = (...words: string[]) => cluster.operate(...words).then(Boolean, () => false);
  const undrain = `UPDATE nodes SET is_draining = 0 WHERE name = '${node.name}'`;
  return {
    kind: 'drain',
    victim: node.name,
    role: 'host',
    begin: () => operate('drain', node.name, '--timeout', '3'),
    end: async () => {
      while (await cluster.query(undrain).then(Boolean, () => true)) {
        await sleep(1000);
      }
    },
  };
}

function faultsOfService({ services }: Cluster, service: Service): Fault[] {
  const target = { victim: service, role: service };
  return [
    {
      ...target,
      kind: 'kill',
      begin: () => services.run('kill', service),
      end: () => services.run('start', service),
    },
    {
      ...target,
      kind: 'freeze',
      begin: () => services.run('freeze', service),
      end: () => services.run('thaw', service),
    },
  ];
}

export function allFaults(cluster: Cluster): Fault[] {
  const hosts = cluster.nodes.filter((node) => node.role === 'zones');
  return [
    ...cluster.nodes.flatMap((node) => faultsOfNode(cluster, node)),
    ...hosts.map((node) => drainOf(cluster, node)),
    ...faultsOfService(cluster, 'postgresql'),
    ...faultsOfService(cluster, 'nats'),
  ];
}

/** Seeded graphs and exchanges of messages: the truth that each library is asked to draw. */
const WORDS = {
  en: {
    nodes:
      'Parse input,Load config,Open session,Check quota,Write audit log,Send receipt,Queue,Scheduler,Billing,Search index,Object store,Worker pool,Edge proxy,Render page,Retry later,Archive,Verify token,Ledger,Metrics,Build image,Deploy,Roll back',
    labels: 'ok,failed,gRPC,reads,writes,timeout,on error,publish,true,false,every hour,TCP 5432',
    messages:
      'open(path),GET /items,lookup key,rows,202 Accepted,save draft,ack,refresh token,cache miss,notify owner,commit,result list',
    groups: 'Cluster,Data centre,Back office',
  },
  zh: {
    nodes:
      '用户登录,校验参数,查询库存,生成订单,发送短信,消息队列,缓存集群,数据仓库,风控系统,人工审核,记录日志,配置中心,注册中心,支付网关,对账服务,归档',
    labels: '是,否,成功,失败,读取,写入,超时,异步通知,订阅,重试',
    messages: '发起请求,查询余额,返回结果,写入缓存,扣减库存,确认收到,刷新令牌,推送消息,提交事务,校验签名',
    groups: '内网,业务层,数据层',
  },
};
const FIELDS = ['id', 'name', 'total', 'owner', 'created', 'status', 'region', 'weight'];
const CLASSES = ['Account', 'Invoice', 'Parcel', 'Route', 'Driver', 'Depot', 'Vehicle', 'Ticket'];

function wordsFor(random) {
  const lists = Object.entries(WORDS[random.chance(0.35) ? 'zh' : 'en']);
  return Object.fromEntries(lists.map(([key, list]) => [key, random.shuffled(list.split(','))]));
}

export function flowGraph(random) {
  const words = wordsFor(random);
  const shapes = ['box', 'box', 'box', 'round', 'round', 'ellipse', 'diamond', 'cylinder'];
  const nodes = words.nodes.slice(0, 5 + random.int(0, 4)).map((text) => ({ text, shape: random.pick(shapes) }));
  const edges = [];
  const join = (from, to) => {
    if (from === to || edges.some((edge) => [from, to].includes(edge.from) && [from, to].includes(edge.to))) return;
    edges.push({ from, to, label: random.chance(0.4) ? words.labels.pop() : undefined, dashed: random.chance(0.18) });
  };
  for (let to = 1; to < nodes.length; to++) join(Math.max(0, to - 1 - random.int(0, 2)), to);
  for (let extra = 0; extra < 3; extra++) join(random.int(0, nodes.length - 1), random.int(0, nodes.length - 1));
  const group = random.chance(0.35) ? { text: words.groups[0], members: [2, 3] } : undefined;
  return { type: 'flow', nodes, edges, group, across: random.chance(0.4) };
}

export function sequence(random) {
  const words = wordsFor(random);
  const nodes = words.nodes.slice(0, 3 + random.int(0, 1)).map((text) => ({ text }));
  const edges = words.messages.slice(0, 6 + random.int(0, 2)).map((label) => {
    const from = random.int(0, nodes.length - 1);
    const to = random.chance(0.12) ? from : (from + 1 + random.int(0, nodes.length - 2)) % nodes.length;
    return { from, to, label, dashed: from !== to && random.chance(0.35) };
  });
  const frame = random.chance(0.7)
    ? { kind: random.pick(['alt', 'loop']), guards: words.labels.slice(0, 2) }
    : undefined;
  return { type: 'sequence', nodes, edges, frame, active: random.chance(0.4) };
}

/** Of type `class` or `er`. */
export function records(random, type) {
  const labels = random.shuffled(['owns', 'holds', 'serves', 'lists', 'uses']);
  const nodes = random
    .shuffled(CLASSES)
    .slice(0, 4 + random.int(0, 1))
    .map((text) => ({ text, fields: random.shuffled(FIELDS).slice(0, 2 + random.int(0, 1)) }));
  const edges = nodes.slice(1).map((_, index) => ({
    from: random.int(0, index),
    to: index + 1,
    label: type === 'er' || random.chance(0.5) ? labels.pop() : undefined,
    head: random.pick(['arrow', 'triangle', 'diamond']),
  }));
  return { type, nodes, edges };
}

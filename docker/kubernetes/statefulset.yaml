# One lasting server with a volume of its own. Set `image` to where you pushed the one that docker/Dockerfile builds.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: craterfall
spec:
  # Servers share nothing. For more, give each pod a Service of its own, as the first has below.
  replicas: 1
  serviceName: craterfall-http
  selector:
    matchLabels:
      app.kubernetes.io/name: craterfall
  template:
    metadata:
      labels:
        app.kubernetes.io/name: craterfall
    spec:
      automountServiceAccountToken: false
      # Or a Service called craterfall would set CRATERFALL_PORT.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: server
          image: craterfall:0.1.0
          env:
            - name: CRATERFALL_HTTP
              value: 0.0.0.0:27851
            - name: CRATERFALL_LOG_FORMAT
              value: json
          ports:
            - name: game
              containerPort: 27850
              protocol: UDP
            - name: http
              containerPort: 27851
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 1
            failureThreshold: 120
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 2
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            timeoutSeconds: 2
          resources:
            requests: {cpu: 250m, memory: 256Mi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: data
              mountPath: /data
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 1Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: craterfall-0
spec:
  type: LoadBalancer
  # Keeps players' own addresses, which bans and limits go by.
  externalTrafficPolicy: Local
  # A draining server is not ready, but those who are in its matches must still reach it.
  publishNotReadyAddresses: true
  selector:
    statefulset.kubernetes.io/pod-name: craterfall-0
  ports:
    - name: game
      port: 27850
      targetPort: game
      protocol: UDP
---
# For Prometheus, inside the cluster only.
apiVersion: v1
kind: Service
metadata:
  name: craterfall-http
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/name: craterfall
  ports:
    - name: http
      port: 27851
      targetPort: http
